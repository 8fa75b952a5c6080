/** The names of modules, resources, objects and providers. */
@NullMarked
package dev.loam.model.address;

import org.jspecify.annotations.NullMarked;
