/** What providers and provisioners say about the shape of their objects. */
@NullMarked
package dev.loam.model.schema;

import org.jspecify.annotations.NullMarked;
