<script lang="ts">
  import { t } from '../../preferences.svelte';
  import SelectField from '../fields/SelectField.svelte';

  const ENCODINGS = [
    'utf-8',
    'windows-1251',
    'windows-1252',
    'windows-1250',
    'ibm866',
    'koi8-r',
    'utf-16le',
    'utf-16be'
  ];
</script>

<SelectField
  path={['encoding']}
  label={t('extractForm.encoding')}
  options={[{ value: '', label: t('extractForm.stated') }, ...ENCODINGS]}
/>
