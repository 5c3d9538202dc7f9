from typing import Any

import tournaments.models.players
from django.db import migrations, models


def keep_ids_that_undos_know(apps: Any, schema_editor: Any) -> None:
    """SQLite rebuilds a table to add a column, and would then reuse removed players' ids."""
    if schema_editor.connection.vendor != 'sqlite':
        return
    undos = apps.get_model('tournaments', 'Undo').objects.using(schema_editor.connection.alias)
    ids = []
    for steps in undos.filter(kind='entry-list').values_list('data', flat=True):
        ids += [*steps.get('added', ()), *steps.get('moved_up', ()), steps.get('newest', 0)]
        ids += map(int, steps.get('before', ()))
    if ids:
        schema_editor.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = 'tournaments_player'",
            [max(ids)],
        )


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0002_plain_names'),
    ]

    operations = [
        migrations.AddField(
            model_name='player',
            name='mention_keys',
            field=models.TextField(blank=True, default='', editable=False),
        ),
        migrations.AddField(
            model_name='player',
            name='stamp',
            field=models.CharField(default=tournaments.models.players.new_player_stamp, editable=False, max_length=8),
        ),
        migrations.AddField(
            model_name='stage',
            name='ranking_held',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='table',
            name='printed_address',
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.RunPython(keep_ids_that_undos_know, migrations.RunPython.noop),
    ]
