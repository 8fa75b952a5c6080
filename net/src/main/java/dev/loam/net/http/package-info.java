/** HTTP requests, with their redirects and retries. */
@NullMarked
package dev.loam.net.http;

import org.jspecify.annotations.NullMarked;
