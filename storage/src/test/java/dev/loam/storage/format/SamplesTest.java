package dev.loam.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loam.config.tree.Dialect;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.plan.Plan;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.storage.encryption.Encryption;
import dev.loam.storage.journal.EntryCodec;
import dev.loam.storage.journal.Progress;
import dev.loam.storage.journal.SealedLines;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Protection;
import dev.loam.values.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The samples are never regenerated: what an earlier release stored must always open. */
class SamplesTest {
  static byte[] sample(String name) throws IOException {
    try (InputStream in = SamplesTest.class.getResourceAsStream("/samples/" + name)) {
      return in.readAllBytes();
    }
  }

  @Test
  void aJournalOfVersionOneOpens() throws IOException {
    Progress progress = Progress.of(EntryCodec.decode(sample("journal-1")));
    State state = progress.appliedTo(State.EMPTY);
    assertThat(progress.fits("")).isTrue();
    assertThat(state.objects().keySet()).map(Object::toString).containsExactly("fake_thing.done");
    assertThat(ObjectJson.idOf(state.objects().firstEntry().getValue())).isEqualTo("done-1");
    assertThat(progress.open())
        .map(each -> each.address().toString())
        .containsExactly("fake_thing.slow");
    assertThat(EntryCodec.decode(EntryCodec.encode(progress.entries())))
        .isEqualTo(progress.entries());
  }

  @Test
  void aPlanOfVersionOneOpens() throws IOException {
    SavedPlan saved = PlanReader.read(sample("plan-1"));
    assertThat(saved.plan().changes())
        .map(change -> change.address() + " " + change.action())
        .containsExactlyInAnyOrder(
            "fake_thing.done NO_OP",
            "fake_thing.later CREATE",
            "fake_thing.slow CREATE",
            "terraform_data.many[\"k\"] CREATE");
    assertThat(saved.plan().variables().get("word").unmarkedDeep()).isEqualTo(Value.of("é"));
    assertThat(saved.plan().outputs().get("word").sensitive()).isTrue();
    assertThat(saved.plan().unsettled()).hasSize(1);
    assertThat(saved.files()).map(SourceFile::name).contains("main.tf");
    assertThat(PlanReader.read(PlanWriter.write(saved)).plan()).isEqualTo(saved.plan());
  }

  /** How the encrypted samples were made. */
  private static Encryption encryption() {
    String settings =
"""
key_provider "pbkdf2" "k" { passphrase = "the passphrase of the samples" }
method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
state { method = method.aes_gcm.m }
plan { method = method.aes_gcm.m }
""";
    Path folder = Path.of("/");
    return Encryption.of(
        List.of(),
        _ -> Scope.CONSTANT,
        new BackendType.Context(
            folder,
            folder,
            Map.of(Encryption.VARIABLE, settings),
            Log.OFF,
            new Secrets(),
            new Cancellation(),
            UserStreams.NOBODY,
            Protection.NONE),
        new Diagnostics());
  }

  @Test
  void anEncryptedJournalOfVersionTwoOpens() throws IOException {
    byte[] journal = sample("journal-2");
    Progress progress =
        Progress.of(EntryCodec.decode(SealedLines.open(journal, encryption().state(), "It")));
    State state = progress.appliedTo(State.EMPTY);

    assertThat(SealedLines.isJournal(journal)).isTrue();
    assertThat(progress.fits("")).isTrue();
    assertThat(progress.entries()).hasSize(6);
    assertThat(state.objects().entrySet())
        .map(each ->
            each.getKey()
                + " "
                + ObjectJson.idOf(each.getValue())
                + " "
                + each.getValue().tainted())
        .containsExactly(
            "terraform_data.done be1ad8f8-de20-4134-900d-9b3cb8f384c4 false",
            "terraform_data.slow 78828010-73c3-4f15-8d54-fda0b8b3354c true");
    assertThat(progress.open()).isEmpty();
  }

  @Test
  void aPlanOfVersionTwoOpensPlainOrEncrypted() throws IOException {
    for (byte[] plan :
        List.of(sample("plan-2"), encryption().plan().open(sample("plan-2-encrypted"), "It"))) {
      SavedPlan saved = PlanReader.read(plan);

      assertThat(saved.dialect()).isEqualTo(Dialect.OPENTOFU);
      assertThat(saved.plan().targets().excluding()).isTrue();
      assertThat(saved.plan().targets().addresses())
          .map(Object::toString)
          .containsExactly("terraform_data.left_out");
      assertThat(saved.plan().changes())
          .map(change -> change.address() + " " + change.action() + " " + change.provider())
          .containsExactly(
              "terraform_data.keyed[\"east\"] CREATE"
                  + " provider[\"terraform.io/builtin/terraform\"].site[\"east\"]");
      assertThat(saved.plan().changes().getFirst().after().attribute("input").containsMarks())
          .isTrue();
      assertThat(saved.plan().variables().get("word").unmarkedDeep()).isEqualTo(Value.of("é"));
      assertThat(saved.files()).map(SourceFile::name).containsExactly("main.tf");
      assertThat(PlanReader.read(PlanWriter.write(saved)).plan()).isEqualTo(saved.plan());
    }
  }

  @Test
  void twoKilledCreatesOfVersionOneAreTwoAttemptsWithLastingIds() throws IOException {
    assertThat(Progress.of(EntryCodec.decode(sample("journal-1-twice"))).open())
        .map(attempt -> attempt.address() + " " + attempt.id())
        .containsExactly("time_sleep.slow 14b756c3c92b", "time_sleep.slow 42757d73adb4");
  }

  @Test
  void aPlanOfVersionTwoKeepsItsDeferrals() throws IOException {
    Plan plan = PlanReader.read(sample("plan-2-deferred")).plan();
    assertThat(plan.applyable()).isTrue();
    assertThat(plan.complete()).isFalse();
    assertThat(plan.deferred())
        .map(deferral -> deferral.subject().kind().name())
        .containsExactly("RESOURCE", "RESOURCE", "MODULE", "OUTPUT");
    assertThat(plan.deferred().get(1).line())
        .isEqualTo("terraform_data.each: its for_each is not known yet (main.tf:3)");
  }

  @Test
  void aJournalAndAPlanOfVersionThreeOpen() throws IOException {
    Progress progress = Progress.of(EntryCodec.decode(sample("journal-3")));
    assertThat(progress.header().absorbed()).containsExactly("81295509e6aa");
    assertThat(progress.open())
        .map(Attempt::id)
        .containsExactly("81295509e6aa-2", "6e683408493f-3");
    assertThat(progress.open().getFirst().intent().arguments().get("triggers"))
        .isEqualTo(Value.object(Map.of("name", Value.of("é"))));
    assertThat(ObjectJson.idOf(progress.appliedTo(State.EMPTY).objects().firstEntry().getValue()))
        .isEqualTo("61971c7a-2e34-4158-a048-49458a04e239");
    assertThat(progress.unsavedEdits()).isEmpty();
    assertThat(EntryCodec.decode(EntryCodec.encode(progress.entries())))
        .isEqualTo(progress.entries());

    SavedPlan saved = PlanReader.read(sample("plan-3"));
    assertThat(saved.plan().unsettled()).isEqualTo(progress.open());
    assertThat(saved.plan().deferred())
        .map(deferral -> deferral.subject().toString())
        .containsExactly("terraform_data.each");
    assertThat(PlanReader.read(PlanWriter.write(saved)).plan()).isEqualTo(saved.plan());
  }

  @Test
  void aLaterVersionIsRefused() throws IOException {
    byte[] later =
        new String(sample("plan-1"), UTF_8)
            .replace("\"loam_plan\":1", "\"loam_plan\":99")
            .getBytes(UTF_8);
    assertThatThrownBy(() -> PlanReader.read(later)).hasMessageContaining("later release");
    assertThatThrownBy(() -> StateReader.read("{\"version\": 5}".getBytes(UTF_8)))
        .hasMessageContaining("format 5");
  }

  @Test
  void aStateSurvivesARoundTrip() throws IOException {
    Snapshot snapshot =
        new Snapshot(PlanReader.read(sample("plan-1")).plan().prior(), "lineage", 7, "1.15.5");
    assertThat(snapshot.state().objects()).isNotEmpty();
    assertThat(StateReader.read(StateWriter.write(snapshot))).isEqualTo(snapshot);
  }

  @Test
  void aStateOfTerraformZeroTwelveOpens() {
    String json =
        """
        {"version": 4, "terraform_version": "0.12.31", "serial": 1, "lineage": "a", "outputs": {}, "resources": [
          {"module": "module.m", "mode": "managed", "type": "null_resource", "name": "a", "each": "list", "provider": "provider.null.west",
           "instances": [{"index_key": 0, "schema_version": 0, "attributes": {"id": "1"}, "depends_on": ["null_resource.b[0]"]}]}]}
        """;
    var object = StateReader.read(json.getBytes(UTF_8)).state().objects().firstEntry();
    assertThat(object.getKey()).hasToString("module.m.null_resource.a[0]");
    assertThat(object.getValue().provider())
        .hasToString("provider[\"registry.terraform.io/-/null\"].west");
  }

  @Test
  void damageIsReportedAsDamage() throws IOException {
    byte[] plan = sample("plan-1");
    byte[] state =
        StateWriter.write(new Snapshot(PlanReader.read(plan).plan().prior(), "", 1, "1.15.5"));
    damage(plan, PlanReader::read);
    damage(state, StateReader::read);
  }

  private static void damage(byte[] whole, Consumer<byte[]> reader) {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] cut = Arrays.copyOf(whole, random.nextInt(whole.length - 1));
      assertThatThrownBy(() -> reader.accept(cut)).isInstanceOf(FormatException.class);
      byte[] changed = whole.clone();
      changed[random.nextInt(whole.length)] = (byte) random.nextInt(128);
      assertThat(catchThrowable(() -> reader.accept(changed)))
          .satisfiesAnyOf(
              thrown -> assertThat(thrown).isNull(),
              thrown -> assertThat(thrown).isInstanceOf(FormatException.class));
    }
  }
}
