/** The places that offer provider packages: mirrors and registries. */
@NullMarked
package dev.loam.install.origin;

import org.jspecify.annotations.NullMarked;
