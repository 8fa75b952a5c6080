package dev.loam.model.plan;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.values.NameMap;

/**
 * Something that a plan leaves for a later round.
 *
 * @param reason a clause that says why, with a file and a line where there is one
 */
public record Deferral(Subject subject, Cause cause, String reason) {
  /** In lower case, these are the reasons in a JSON plan. */
  public enum Cause {
    UNKNOWN,
    INSTANCE_COUNT_UNKNOWN,
    RESOURCE_CONFIG_UNKNOWN,
    PROVIDER_CONFIG_UNKNOWN,
    ABSENT_PREREQ,
    DEFERRED_PREREQ
  }

  public enum Kind {
    RESOURCE,
    INSTANCE,
    MODULE,
    PROVIDER,
    OUTPUT,
    DELETION
  }

  /** Each prints as readers are told of it. */
  public sealed interface Subject extends Comparable<Subject> {
    default Kind kind() {
      return switch (this) {
        case OfResource _ -> Kind.RESOURCE;
        case OfInstance _ -> Kind.INSTANCE;
        case OfModule _ -> Kind.MODULE;
        case OfProvider _ -> Kind.PROVIDER;
        case OfOutput _ -> Kind.OUTPUT;
        case OfDeletion _ -> Kind.DELETION;
      };
    }

    @Override
    default int compareTo(Subject other) {
      int order = kind().compareTo(other.kind());
      return order == 0 ? NameMap.ORDER.compare(toString(), other.toString()) : order;
    }
  }

  public record OfResource(ConfigResource address) implements Subject {
    @Override
    public String toString() {
      return address.toString();
    }
  }

  /** One that its provider put off. The other instances of its block go ahead. */
  public record OfInstance(InstanceAddress address) implements Subject {
    @Override
    public String toString() {
      return address.toString();
    }
  }

  public record OfModule(ModulePath path) implements Subject {
    @Override
    public String toString() {
      return path + " (its instances)";
    }
  }

  public record OfProvider(ProviderAddress address) implements Subject {
    @Override
    public String toString() {
      return address.toString();
    }
  }

  /** An output of the root module. */
  public record OfOutput(String name) implements Subject {
    @Override
    public String toString() {
      return "output." + name;
    }
  }

  public record OfDeletion(ObjectAddress address) implements Subject {
    @Override
    public String toString() {
      return address.toString();
    }
  }

  public String line() {
    return subject + ": " + reason;
  }
}
