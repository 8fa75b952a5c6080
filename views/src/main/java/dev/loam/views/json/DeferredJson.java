package dev.loam.views.json;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.model.state.StoredObject;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** The {@code deferred_changes} of a JSON plan. */
final class DeferredJson {
  private DeferredJson() {}

  static void write(Plan plan, Configuration configuration, JsonGenerator json) {

    Documents.array(
        "deferred_changes",
        plan.deferred(),
        json,
        deferral -> {
          json.writeStartObject()
              .writeStringProperty("reason", deferral.cause().name().toLowerCase(Locale.ROOT))
              .writeStringProperty("detail", deferral.reason())
              .writeStringProperty(
                  "kind", deferral.subject().kind().name().toLowerCase(Locale.ROOT))
              .writeStringProperty(
                  "address",
                  deferral.subject() instanceof Deferral.OfModule(ModulePath path)
                      ? path.toString()
                      : deferral.subject().toString());
          switch (deferral.subject()) {
            case Deferral.OfResource(ConfigResource block) ->
                resource(
                    new ResourceAddress(ModuleInstance.unkeyed(block.module()), block.name())
                        .instance(InstanceKey.NONE)
                        .current(),
                    false,
                    plan,
                    configuration,
                    json);
            case Deferral.OfInstance(InstanceAddress instance) ->
                resource(instance.current(), false, plan, configuration, json);
            case Deferral.OfDeletion(ObjectAddress object) ->
                resource(object, true, plan, configuration, json);
            case Deferral.OfModule _, Deferral.OfProvider _, Deferral.OfOutput _ -> {}
          }
          json.writeEndObject();
        });
  }

  /** What will happen to it has not been planned, unless it is a deletion. */
  private static void resource(
      ObjectAddress address,
      boolean deletion,
      Plan plan,
      Configuration configuration,
      JsonGenerator json) {
    InstanceAddress instance = address.instance();
    json.writeObjectPropertyStart("resource_change")
        .writeStringProperty("address", instance.toString());
    Documents.text("module_address", instance.module().toString(), json);
    Documents.name(instance.name(), json);
    Documents.key("index", instance.key(), json);
    Documents.text("deposed", address.deposed(), json);
    ProviderAddress provider =
        configuration.resource(address.resource().config()) instanceof Resource block
            ? block.provider()
            : plan.prior().objects().get(address) instanceof StoredObject object
                ? object.provider()
                : null;
    Documents.text("provider_name", provider == null ? null : provider.source().toString(), json);
    json.writeObjectPropertyStart("change").writeArrayPropertyStart("actions");
    if (deletion) {
      json.writeString("delete");
    }
    json.writeEndArray().writeEndObject().writeEndObject();
  }
}
