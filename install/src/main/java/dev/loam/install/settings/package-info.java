/** The CLI configuration: where providers come from, and the credentials for each host. */
@NullMarked
package dev.loam.install.settings;

import org.jspecify.annotations.NullMarked;
