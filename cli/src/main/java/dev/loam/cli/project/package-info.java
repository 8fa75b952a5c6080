/** Joins the modules up for the configuration in one working folder. */
@NullMarked
package dev.loam.cli.project;

import org.jspecify.annotations.NullMarked;
