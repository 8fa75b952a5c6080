/** Works out from a finished plan and its configuration why each change is in it. */
@NullMarked
package dev.loam.engine.explain;

import org.jspecify.annotations.NullMarked;
