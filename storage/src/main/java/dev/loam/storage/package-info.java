/** State and plan formats, the journal, locks and backends. */
@NullMarked
package dev.loam.storage;

import org.jspecify.annotations.NullMarked;
