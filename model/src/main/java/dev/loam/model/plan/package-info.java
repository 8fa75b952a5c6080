/** What a run means to change, and why. */
@NullMarked
package dev.loam.model.plan;

import org.jspecify.annotations.NullMarked;
