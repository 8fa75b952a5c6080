/** Child processes that never outlive loam. */
@NullMarked
package dev.loam.plugins.process;

import org.jspecify.annotations.NullMarked;
