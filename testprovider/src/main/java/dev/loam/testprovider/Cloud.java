package dev.loam.testprovider;

import dev.loam.model.Bytes;
import dev.loam.model.state.StoredAttributes;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The objects that really exist, one JSON file each, and the log of calls. Several processes may
 * share them.
 */
final class Cloud {
  private final Path log;
  private volatile Path directory;

  Cloud(Path directory, Path log) {
    this.directory = directory;
    this.log = log;
  }

  void use(Path chosen) {
    directory = chosen;
  }

  /** Makes an object whose id is its name and the lowest free number. */
  Value create(Value object) throws IOException {
    Files.createDirectories(directory);
    for (int number = 1; ; number++) {
      String id = Wiring.text(object, "name") + "-" + number;
      try {
        Files.createFile(file(id));
        return write(Wiring.with(object, "id", Value.of(id)));
      } catch (FileAlreadyExistsException e) {
        // The next number may be free.
      }
    }
  }

  Value write(Value object) throws IOException {
    Files.write(file(Wiring.text(object, "id")), ValueJson.encode(object, object.type()));
    return object;
  }

  /** The object, or a null value if there is none. */
  Value read(String id, Type type) throws IOException {
    return Files.exists(file(id))
        ? StoredAttributes.decode(Bytes.wrap(Files.readAllBytes(file(id))), type)
        : Value.nullOf(type);
  }

  List<String> ids() throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString().replace(".json", ""))
          .sorted()
          .toList();
    }
  }

  void delete(String id) throws IOException {
    Files.deleteIfExists(file(id));
  }

  /** Adds a line to the log, leaving out the words that are empty or end in "=". */
  void record(String... words) throws IOException {
    String line =
        Stream.of(words)
            .filter(word -> !word.isEmpty() && !word.endsWith("="))
            .collect(Collectors.joining(" ", "", "\n"));
    Files.writeString(log, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private Path file(String id) {
    return directory.resolve(id + ".json");
  }
}
