package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.Provisioning;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Removals;
import dev.loam.engine.object.LiveObject;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.Event;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.time.Instant;
import java.util.List;

/** Deletes one object, after its destroy-time provisioners. */
final class Deletion {
  record Means(
      Ledger ledger,
      Provisioning provisioning,
      Configuration configuration,
      Removals removals,
      Frames frames) {}

  private final Means means;
  private final Ledger ledger;
  private final Subject subject;
  private final ResourceChange change;
  private final StoredObject stored;

  Deletion(Means means, Subject subject, ResourceChange change) {
    this.means = means;
    this.ledger = means.ledger();
    this.subject = subject;
    this.change = change;
    this.stored = requireNonNull(ledger.objects().get(subject.address()), "object to delete");
  }

  void run() {
    subject.hide(change.before());
    subject.announce(
        Event.Operation.DELETE,
        change.before(),
        () -> {
          if (subject.address().isCurrent() && !stored.tainted()) {
            provision();
          }
          delete();
          return LiveObject.absent(subject.schema());
        });
  }

  private void provision() {
    Configuration configuration = means.configuration();
    ConfigResource address = subject.address().resource().config();
    if (subject.block() != null) {
      provision(configuration.module(address.module()), subject.block().provisioners());
    } else {
      means
          .removals()
          .naming(address)
          .ifPresent(removal -> provision(removal.module(), removal.block().provisioners()));
    }
  }

  private void provision(ModuleConfig module, List<ProvisionerBlock> blocks) {
    InstanceAddress instance = subject.address().instance();
    ModuleScope scope =
        means
            .frames()
            .detached(module, instance.module())
            .scope(instance.key(), Value.DYNAMIC)
            .withSelf(change.before());
    blocks.stream()
        .filter(ProvisionerBlock::onDestroy)
        .forEach(block -> means.provisioning().run(block, scope, subject.address()));
  }

  private void delete() {
    Value nothing = subject.nothing();
    Value meta = subject.meta();
    Intent intent = new Intent(subject.address(), Intent.Kind.DELETE, Instant.now());
    Reply<Provider.Applied> reply =
        ledger.change(
            intent,
            () ->
                subject
                    .provider()
                    .apply(
                        subject.type(),
                        change.before().unmarkedDeep(),
                        new RemoteObject(nothing, change.privateData(), change.beforeIdentity()),
                        nothing,
                        meta));
    RemoteObject left =
        reply.value().object().withValue(Values.unknownAsNull(reply.value().object().value()));
    if (left.value().isNull()) {
      ledger.record(
          reply.failed() ? List.of() : List.of(new Edit(subject.address(), null)), intent);
      subject.accept(reply);
      return;
    }
    RemoteObject kept =
        new RemoteObject(
            left.value(),
            left.privateData().isEmpty() ? stored.privateData() : left.privateData(),
            left.identity().isNull() ? change.beforeIdentity() : left.identity());
    ledger.record(
        List.of(
            new Edit(
                subject.address(),
                LiveObject.of(subject.schema(), kept, stored.sensitivePaths(), stored.tainted())
                    .store(
                        subject.schema(),
                        subject.providerAddress(),
                        stored.dependencies(),
                        stored.createBeforeDestroy()))),
        intent);
    subject.accept(reply);
    throw subject.unusable(
        "Provider did not delete the object", "still exists, though no error was given");
  }
}
