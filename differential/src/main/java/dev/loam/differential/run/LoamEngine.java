package dev.loam.differential.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.Loam;
import dev.loam.cli.context.Host;
import dev.loam.cli.context.Keyboard;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** loam, in this process. */
public record LoamEngine(Map<String, String> environment) implements ComparedEngine {
  @Override
  public Result run(Path folder, List<String> words) throws InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Host host =
        new Host(
            folder,
            environment,
            InputStream.nullInputStream(),
            new Dawdling(out),
            err,
            Keyboard.NONE,
            Host.Signals.NONE);
    AtomicInteger status = new AtomicInteger(HUNG);
    Thread.ofPlatform()
        .daemon()
        .stackSize(16 << 20)
        .start(() -> status.set(Loam.run(host, words)))
        .join(PATIENCE.toMillis());
    return new Result(status.get(), out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Holds up each operation's start, so that one which fails to wait for it can be seen to. */
  private static final class Dawdling extends OutputStream {
    private final ByteArrayOutputStream out;

    Dawdling(ByteArrayOutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) {
      out.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      out.write(bytes, offset, length);
      if (new String(bytes, offset, length, UTF_8).contains("\"apply_start\"")) {
        LockSupport.parkNanos(2_000_000);
      }
    }
  }
}
