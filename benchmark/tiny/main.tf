# Three providers and three objects: the cost of starting.

resource "random_pet" "name" {}

resource "local_file" "note" {
  filename = "note.txt"
  content  = random_pet.name.id
}

resource "null_resource" "marker" {
  triggers = { note = local_file.note.id }
}
