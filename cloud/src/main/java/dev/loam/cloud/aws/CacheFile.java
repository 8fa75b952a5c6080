package dev.loam.cloud.aws;

import dev.loam.cloud.GrantAnswers;
import dev.loam.hcl.source.FileErrors;
import dev.loam.net.Document;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A session that the AWS CLI keeps. {@code advice} says how to start a new one. */
record CacheFile(Path path, String advice) {
  Document read() throws IOException {
    byte[] json;
    try {
      json = Files.readAllBytes(path);
    } catch (IOException e) {
      throw failure(path + " cannot be read: " + FileErrors.reason(e));
    }
    return Document.parse(json, path.toString());
  }

  /** A refresh token may serve only once, so the next one must reach the other tools too. */
  void update(Document old, Map<String, ?> changes) throws IOException {
    Map<String, Object> members = new HashMap<>(old.fields());
    members.putAll(changes);
    try {
      // Only its owner may read a temporary file.
      Path draft = Files.createTempFile(path.getParent(), "loam", ".tmp");
      try {
        Files.write(draft, Document.json(members));
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new IOException(
          "the renewed session cannot be saved in " + path + ": " + FileErrors.reason(e), e);
    }
  }

  /** A refusal means that the session is over. */
  HttpReply send(Exchange request) throws IOException {
    try {
      return Transport.send(request);
    } catch (AwsException e) {
      throw e.status() >= 500 ? e : failure(String.valueOf(e.getMessage()));
    }
  }

  IOException failure(String reason) {
    return new IOException(reason + ". Sign in with \"" + advice + "\"");
  }

  /** In the form that the AWS CLI writes. */
  static String timeAfter(String seconds) {
    return Instant.ofEpochSecond(GrantAnswers.after(seconds).getEpochSecond()).toString();
  }
}
