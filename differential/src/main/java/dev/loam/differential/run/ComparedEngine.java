package dev.loam.differential.run;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Something that runs command lines. */
public interface ComparedEngine {
  Duration PATIENCE = Duration.ofSeconds(60);

  /** The status of a command that did not end in time. */
  int HUNG = -1;

  record Result(int status, String out, String err) {
    public static final Result NOT_RUN = new Result(0, "", "");
  }

  Result run(Path folder, List<String> words) throws IOException, InterruptedException;
}
