/** What a plan, apply or refresh reports while it runs, as text or as a stream of JSON. */
@NullMarked
package dev.loam.views.run;

import org.jspecify.annotations.NullMarked;
