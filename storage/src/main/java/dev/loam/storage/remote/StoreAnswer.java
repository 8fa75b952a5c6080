package dev.loam.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.JsonReader;
import java.util.function.Function;

/** A server's answer to a request. {@code what} completes "Cannot ...". */
public record StoreAnswer(String what, HttpReply reply) {
  public int status() {
    return reply.status();
  }

  public byte[] body() {
    return reply.body().array();
  }

  /** The body, unless the status says that the request failed. */
  public byte[] success() {
    if (reply.isSuccess() && status() != 202) {
      return body();
    }
    String said =
        new String(body(), 0, Math.min(body().length, 400), UTF_8).replaceAll("\\s+", " ").strip();
    throw Remote.failure(
        what,
        reply.failure(
            (status() == 401 ? ", so the credentials are missing or wrong" : "")
                // A server may quote what it was sent, and that may be the state.
                + (said.isEmpty() || said.startsWith("<") || said.contains("lineage")
                    ? ""
                    : ": " + said)),
        status() == 403);
  }

  /** Reads the body of a success as JSON. */
  public <T> T json(Function<JsonReader, T> reader) {
    try {
      return JsonReader.read(success(), reader);
    } catch (FormatException e) {
      throw new DiagnosticException(
          "Cannot " + what,
          "The answer from %s cannot be read because %s."
              .formatted(Urls.display(reply.url()), e.getMessage()));
    }
  }
}
