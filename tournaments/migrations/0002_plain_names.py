from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RenameField("event", "layout", "structure_revision"),
        migrations.RenameField("stage", "sittings", "sitting_count"),
        migrations.RenameField("stage", "players", "cut"),
        migrations.RenameField("undo", "steps", "data"),
    ]
