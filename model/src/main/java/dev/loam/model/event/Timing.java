package dev.loam.model.event;

import dev.loam.model.address.ObjectAddress;
import java.time.Instant;

/**
 * When one operation of an apply ran.
 *
 * @param critical whether it is in the chain of operations, each waiting for the one before, that
 *     ended last
 */
public record Timing(
    ObjectAddress address,
    Event.Operation operation,
    Instant start,
    Instant end,
    boolean succeeded,
    boolean critical) {}
