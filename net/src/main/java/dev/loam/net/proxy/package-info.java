/** Which proxy a request goes through, and the sockets that reach one. */
@NullMarked
package dev.loam.net.proxy;

import org.jspecify.annotations.NullMarked;
