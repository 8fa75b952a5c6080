/** One self-contained page about a plan, and about how applying it went. */
@NullMarked
package dev.loam.views.html;

import org.jspecify.annotations.NullMarked;
