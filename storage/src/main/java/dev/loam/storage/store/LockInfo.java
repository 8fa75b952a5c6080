package dev.loam.storage.store;

import dev.loam.model.Phrase;
import dev.loam.model.Product;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.JsonReader;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who holds a lock, in the form that the peers read and write. */
public record LockInfo(
    String id,
    String operation,
    String info,
    String who,
    String version,
    String created,
    String path) {
  /** Stands in where a store says that it is locked, but not by whom. */
  public static final LockInfo ANONYMOUS = new LockInfo("", "", "", "", "", "", "");

  /** {@code operation} is the peers' word, such as {@code OperationTypeApply}. */
  public static LockInfo create(String operation, String path) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    long pid = ProcessHandle.current().pid();
    String id = new UUID(random.nextLong() ^ pid, random.nextLong()).toString();
    return new LockInfo(
        id,
        operation,
        "loam process " + pid + " on " + processSpace(),
        user(),
        Product.COMPATIBLE_VERSION,
        Instant.now().toString(),
        path);
  }

  /**
   * Whether it is loam's, from this machine since it last started, and its process is gone. It must
   * be this user's too, since a system may hide other users' processes.
   */
  public boolean isProvablyDead() {
    Matcher parts = Pattern.compile("loam process (\\d{1,9}) on (.+)").matcher(info);
    return parts.matches()
        && parts.group(2).equals(processSpace())
        && who.equals(user())
        && ProcessHandle.of(Long.parseLong(parts.group(1))).isEmpty();
  }

  /**
   * Names the set of processes that a process id is counted in; empty where the system does not
   * say. Only Linux has several such sets at once, and elsewhere the first process dates the boot.
   */
  private static String processSpace() {
    try {
      return kernel("random/boot_id") + "/" + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
    } catch (IOException e) {
      return System.getProperty("os.name").equals("Linux")
          ? ""
          : ProcessHandle.of(1)
              .flatMap(first -> first.info().startInstant())
              .map(boot -> "boot/" + boot)
              .orElse("");
    }
  }

  /** As the peers name a lock's holder. */
  public static String user() {
    return System.getProperty("user.name") + "@" + hostName();
  }

  /** Java's call also looks the name up, which can take seconds, so Linux is asked directly. */
  private static String hostName() {
    try {
      return kernel("hostname");
    } catch (IOException notLinux) {
      try {
        return InetAddress.getLocalHost().getHostName();
      } catch (UnknownHostException e) {
        // The message starts with the name that could not be looked up.
        return String.valueOf(e.getMessage()).split(":", 2)[0];
      }
    }
  }

  private static String kernel(String name) throws IOException {
    return Files.readString(Path.of("/proc/sys/kernel", name)).strip();
  }

  public LockInfo withId(String changed) {
    return new LockInfo(changed, operation, info, who, version, created, path);
  }

  public byte[] toJson() {
    return Json.bytes(out ->
        out.writeStartObject()
            .writeStringProperty("ID", id)
            .writeStringProperty("Operation", operation)
            .writeStringProperty("Info", info)
            .writeStringProperty("Who", who)
            .writeStringProperty("Version", version)
            .writeStringProperty("Created", created)
            .writeStringProperty("Path", path)
            .writeEndObject());
  }

  /** What cannot be read is still a lock, held by someone unknown. */
  public static LockInfo fromJson(byte @Nullable [] json) {
    try {
      NameMap<String> fields =
          json == null ? NameMap.of() : JsonReader.read(json, in -> in.map(in::textOrSkip));
      UnaryOperator<String> field = name -> fields.getOrDefault(name, "");
      return new LockInfo(
          field.apply("ID"),
          field.apply("Operation"),
          field.apply("Info"),
          field.apply("Who"),
          field.apply("Version"),
          field.apply("Created"),
          field.apply("Path"));
    } catch (FormatException e) {
      return ANONYMOUS;
    }
  }

  public String describe() {
    return id.isEmpty()
        ? "  (the holder left no details)"
        : """
        %s
          ID:        %s
          Path:      %s
          Operation: %s
          Who:       %s
          Version:   %s
          Created:   %s\
        """
            .formatted(Phrase.LOCK_INFO, id, path, operation, who, version, created);
  }
}
