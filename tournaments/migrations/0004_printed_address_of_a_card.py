from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0003_held_ranking'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='printed_address',
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
