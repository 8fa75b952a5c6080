/** What is known of the objects under management. */
@NullMarked
package dev.loam.model.state;

import org.jspecify.annotations.NullMarked;
