/** Pulls packages from registries that follow the OCI distribution specification. */
@NullMarked
package dev.loam.install.oci;

import org.jspecify.annotations.NullMarked;
