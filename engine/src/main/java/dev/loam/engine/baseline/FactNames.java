package dev.loam.engine.baseline;

import dev.loam.config.graph.Node;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import java.util.List;

/** The names under which a baseline keeps things. They are digested too. */
public final class FactNames {
  private FactNames() {}

  /** The text of a block's arguments, a local, an output or a provider configuration. */
  public static String text(Object owner) {
    return "text " + owner;
  }

  public static String repetition(Object owner) {
    return "repetition " + owner;
  }

  public static String ignored(ConfigResource block) {
    return "ignored " + block;
  }

  public static String provider(ConfigResource block) {
    return "provider " + block;
  }

  public static String value(Object owner) {
    return "value " + owner;
  }

  /** A root variable before it is converted and given its defaults. */
  public static String given(Node.Input variable) {
    return "given " + variable;
  }

  public static String fallback(Node.Input variable) {
    return "default " + variable;
  }

  public static String folder(String name) {
    return "folder " + name;
  }

  public static String directory(ModulePath module) {
    return "directory " + module.qualify("path.module");
  }

  /** An object or a root output that the apply left up to date. */
  static String member(Object address) {
    return "member " + address;
  }

  /** A part of an object that changed outside, as some later apply stored. */
  static String drifted(InstanceAddress address, List<String> path) {
    return "drifted " + address + " " + path;
  }

  /** A part of an object with such a change somewhere in it. */
  static String stirred(InstanceAddress address, List<String> path) {
    return "stirred " + address + " " + path;
  }
}
