/**
 * What every installer needs: its surroundings, its threads, and folders that appear all at once.
 */
@NullMarked
package dev.loam.install.site;

import org.jspecify.annotations.NullMarked;
