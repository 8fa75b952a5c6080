package dev.loam.cli.context;

import dev.loam.model.run.Cancellation;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output, which asks for a graceful stop once nobody reads it. */
final class WatchedOutput extends FilterOutputStream {
  private final Cancellation cancellation;

  WatchedOutput(OutputStream out, Cancellation cancellation) {
    super(out);
    this.cancellation = cancellation;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      cancellation.request();
      throw e;
    }
  }
}
