/** A small gRPC client that speaks HTTP/2 over one plain socket. */
@NullMarked
package dev.loam.plugins.grpc;

import org.jspecify.annotations.NullMarked;
