package dev.loam.engine.order;

import dev.loam.config.tree.Dialect;

/** How finely an apply tells apart what its operations wait for. */
public enum ApplySchedule {
  /** A block waits for what it refers to in every instance of its module. */
  BLOCKS,
  /** The instances of a module do not wait for each other. */
  MODULE_INSTANCES,
  /** Besides, an instance that reads one instance of a block waits for that one alone. */
  INSTANCES;

  public static ApplySchedule of(Dialect dialect, boolean pipelined) {
    return pipelined ? INSTANCES : dialect == Dialect.OPENTOFU ? MODULE_INSTANCES : BLOCKS;
  }
}
