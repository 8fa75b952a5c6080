/** HTTP for registries and downloads: proxies, trust, retries, tokens and service discovery. */
@NullMarked
package dev.loam.install.web;

import org.jspecify.annotations.NullMarked;
