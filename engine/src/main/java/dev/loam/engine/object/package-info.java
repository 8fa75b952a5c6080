/** The rules for one object, as pure functions of schemas and values. */
@NullMarked
package dev.loam.engine.object;

import org.jspecify.annotations.NullMarked;
