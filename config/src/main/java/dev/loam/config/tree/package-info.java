/** The typed module tree: what the files declare, with nothing evaluated. */
@NullMarked
package dev.loam.config.tree;

import org.jspecify.annotations.NullMarked;
