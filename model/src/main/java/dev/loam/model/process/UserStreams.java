package dev.loam.model.process;

import java.io.OutputStream;

/** Where a program that talks to the user reads answers and shows messages. */
public sealed interface UserStreams {
  UserStreams NOBODY = new Relayed(OutputStream.nullOutputStream());

  /** The process's own standard input and error. */
  record Inherited() implements UserStreams {}

  /** For a run inside another program: there are no answers, and messages are copied. */
  record Relayed(OutputStream messages) implements UserStreams {}
}
