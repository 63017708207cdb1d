"""What every floor uses: wording, writing files, and optional libraries."""
