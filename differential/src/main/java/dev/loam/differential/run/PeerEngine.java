package dev.loam.differential.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Terraform or OpenTofu, as a process. */
public record PeerEngine(String program, Map<String, String> environment)
    implements ComparedEngine {
  @Override
  public Result run(Path folder, List<String> words) throws IOException, InterruptedException {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(program), words.stream()).toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      int status = process.waitFor(PATIENCE) ? process.exitValue() : HUNG;
      return new Result(status, Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
    }
  }
}
