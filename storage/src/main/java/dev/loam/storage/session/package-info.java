/** One command's use of a state: locking it, recovering it, recording changes and saving it. */
@NullMarked
package dev.loam.storage.session;

import org.jspecify.annotations.NullMarked;
