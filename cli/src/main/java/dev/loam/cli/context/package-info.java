/** What a running command has of the process: its folders, its streams, its log and its signals. */
@NullMarked
package dev.loam.cli.context;

import org.jspecify.annotations.NullMarked;
