from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from tournaments.common import names


def renew_name_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The key no longer tells look-alike apostrophes and hyphens apart."""
    players = apps.get_model("tournaments", "Player").objects.using(schema_editor.connection.alias)
    for pk, name, key in list(players.values_list("pk", "name", "name_key")):
        if (new := names.identity(name, "")) != key:
            players.filter(pk=pk).update(name_key=new)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_stamps_and_marks")]

    operations = [migrations.RunPython(renew_name_keys, migrations.RunPython.noop)]
