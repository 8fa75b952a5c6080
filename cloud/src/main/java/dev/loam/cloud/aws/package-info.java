/** AWS's credentials, endpoints and signatures. */
@NullMarked
package dev.loam.cloud.aws;

import org.jspecify.annotations.NullMarked;
