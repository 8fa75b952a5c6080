/** State and plan formats, the journal, locks and backends. */
@Internal
@NullMarked
package dev.loam.storage;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
