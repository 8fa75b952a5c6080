/** Provisioners, which run a step when an object is created or deleted. */
@NullMarked
package dev.loam.plugins.provision;

import org.jspecify.annotations.NullMarked;
