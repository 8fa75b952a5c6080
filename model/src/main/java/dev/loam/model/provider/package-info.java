/** What the engine asks of providers and provisioners. */
@NullMarked
package dev.loam.model.provider;

import org.jspecify.annotations.NullMarked;
