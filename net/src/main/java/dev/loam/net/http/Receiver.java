package dev.loam.net.http;

import dev.loam.model.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Takes the body of an answer, of at most {@code limit} bytes, into memory or into a file. */
record Receiver(long limit, @Nullable Path file, Exchange.Progress progress) {
  static final Receiver IN_MEMORY = new Receiver(Long.MAX_VALUE, null, (_, _) -> {});

  private static final int LARGEST_IN_MEMORY = 2047 << 20;
  private static final int LARGEST_FAILURE = 1 << 20;

  /** A failure of the file is unchecked, so that it does not pass for one of the network. */
  Bytes take(Response response) throws IOException {
    InputStream in = response.body().byteStream();
    if (!response.isSuccessful()) {
      return Bytes.wrap(in.readNBytes(LARGEST_FAILURE));
    }
    long most = file == null ? Math.min(limit, LARGEST_IN_MEMORY) : limit;
    long total = response.body().contentLength();
    check(response, total, most);
    if (file == null) {
      byte[] body = in.readNBytes((int) most + 1);
      check(response, body.length, most);
      return Bytes.wrap(body);
    }
    byte[] buffer = new byte[1 << 16];
    long done = 0;
    try (OutputStream out = open(file)) {
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        done += length;
        check(response, done, most);
        write(out, buffer, length);
        progress.reached(done, total);
      }
    }
    return Bytes.EMPTY;
  }

  private static void check(Response response, long size, long most) throws IOException {
    if (size > most) {
      throw RequestFailures.unusable(
          response.request().url(),
          "the answer is larger than "
              + (most % (1 << 30) == 0 ? (most >> 30) + " GiB" : (most >> 20) + " MiB"));
    }
  }

  private static OutputStream open(Path file) {
    try {
      return Files.newOutputStream(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(OutputStream out, byte[] buffer, int length) {
    try {
      out.write(buffer, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
