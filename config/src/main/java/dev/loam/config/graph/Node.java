package dev.loam.config.graph;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;

/**
 * Something in the configuration that is worked out once a pass, for all instances of its module.
 */
public sealed interface Node {
  /** The module whose instances it is worked out for. */
  ModulePath module();

  /** What gives a value, or checks one, without any provider. */
  sealed interface Named extends Node {}

  record Input(ModulePath module, String name) implements Named {
    @Override
    public String toString() {
      return module.qualify("var." + name);
    }
  }

  record LocalValue(ModulePath module, String name) implements Named {
    @Override
    public String toString() {
      return module.qualify("local." + name);
    }
  }

  record Result(ModulePath module, String name) implements Named {
    @Override
    public String toString() {
      return module.qualify("output." + name);
    }
  }

  record Block(ConfigResource address) implements Node {
    @Override
    public ModulePath module() {
      return address.module();
    }

    @Override
    public String toString() {
      return address.toString();
    }
  }

  /** The {@code action_trigger} blocks of a resource, which follow its changes. */
  record Triggering(ConfigResource address) implements Node {
    @Override
    public ModulePath module() {
      return address.module();
    }

    @Override
    public String toString() {
      return address + " (its actions)";
    }
  }

  /** Finding the instances of a child module, which everything in it waits for. */
  record Call(ModulePath child) implements Node {
    @Override
    public ModulePath module() {
      return child.parent();
    }

    @Override
    public String toString() {
      return child + " (its instances)";
    }
  }

  /** The point at which everything in a module is done. */
  record Completion(ModulePath module) implements Node {
    @Override
    public String toString() {
      return module + " (all of it)";
    }
  }

  record ProviderSetup(ProviderAddress address) implements Node {
    @Override
    public ModulePath module() {
      return address.module();
    }

    @Override
    public String toString() {
      return address.toString();
    }
  }

  record Check(ModulePath module, String name) implements Named {
    @Override
    public String toString() {
      return module.qualify("check." + name);
    }
  }
}
