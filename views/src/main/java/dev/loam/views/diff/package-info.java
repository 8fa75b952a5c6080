/**
 * The difference between two values: first worked out as a tree, then written in Terraform's
 * layout.
 */
@NullMarked
package dev.loam.views.diff;

import org.jspecify.annotations.NullMarked;
