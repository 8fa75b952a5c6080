/** Provider processes and protocols, the built-in provider and provisioners. */
@NullMarked
package dev.loam.plugins;

import org.jspecify.annotations.NullMarked;
