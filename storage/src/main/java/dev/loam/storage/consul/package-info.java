/** The backend that keeps states in Consul's key-value store. */
@NullMarked
package dev.loam.storage.consul;

import org.jspecify.annotations.NullMarked;
