package dev.loam.run.work;

import dev.loam.model.address.InstanceAddress;
import dev.loam.run.root.StateStamp;
import org.jspecify.annotations.Nullable;

/**
 * A state that one {@code terraform_remote_state} led to.
 *
 * @param upstream the root whose plan answered for it, if one did
 * @param stamp the version that was read, if it was read as stored
 * @param former whether only the reader's state still leads there
 */
public record StateRead(
    InstanceAddress reader,
    @Nullable String address,
    @Nullable String upstream,
    @Nullable StateStamp stamp,
    boolean former) {}
