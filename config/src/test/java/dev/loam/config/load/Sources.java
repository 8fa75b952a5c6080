package dev.loam.config.load;

import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.RawVariable;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Loads configurations written in one string, where "@@ NAME" starts a file other than main.tf. */
final class Sources {
  private Sources() {}

  static List<SourceFile> files(String text) {
    return Arrays.stream(("main.tf\n" + text).split("(?m)^@@ "))
        .map(part -> part.split("\n", 2))
        .map(part -> new SourceFile(part[0], part[1]))
        .toList();
  }

  static Configuration load(
      ConfigFiles files, Map<String, RawVariable> variables, Diagnostics diagnostics) {
    return ConfigLoader.load(LoadOptions.of(files, variables), diagnostics);
  }

  static Configuration load(String text) {
    Diagnostics diagnostics = new Diagnostics();
    Configuration configuration = load(ConfigFiles.of(files(text)), Map.of(), diagnostics);
    diagnostics.throwIfErrors();
    return configuration;
  }
}
