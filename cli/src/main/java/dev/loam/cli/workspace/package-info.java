/** The commands that list, make, select and delete workspaces. */
@NullMarked
package dev.loam.cli.workspace;

import org.jspecify.annotations.NullMarked;
