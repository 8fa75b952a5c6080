package dev.loam.engine.order;

import dev.loam.config.tree.Dialect;

/** How finely an apply tells apart what its operations wait for. */
public enum ApplySchedule {
  /** A block waits for what it refers to in every instance of its module. */
  BLOCKS,
  /**
   * As in OpenTofu, a resource waits for one that it names only in their own instance of the
   * module. What lies further upstream, or behind anything but a resource, it waits for in all.
   */
  MODULE_INSTANCES,
  /**
   * The instances of a module never wait for each other, and an instance that reads one instance of
   * a block waits for that one alone.
   */
  INSTANCES;

  public static ApplySchedule of(Dialect dialect, boolean pipelined) {
    return pipelined ? INSTANCES : dialect == Dialect.OPENTOFU ? MODULE_INSTANCES : BLOCKS;
  }
}
