/** Commands and uploads over SSH. Its library is loaded only when a connection is made. */
@NullMarked
package dev.loam.plugins.ssh;

import org.jspecify.annotations.NullMarked;
