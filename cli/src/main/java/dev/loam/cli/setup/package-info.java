/** The commands that prepare a working folder: init, get, the lock file, mirrors and tokens. */
@NullMarked
package dev.loam.cli.setup;

import org.jspecify.annotations.NullMarked;
